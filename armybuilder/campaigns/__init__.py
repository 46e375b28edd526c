"""Campaigns, in which a roster grows from battle to battle."""
