"""One roster's ledger, with no database: its entries, what they sum to, and how they come to be made.

entries --> Books (what the roster owns) --+
                                           +--> the basket: what differs, and is still to be entered
choices --> stock (what the roster has) ---+
"""
