"""A roster in the layout of an official app, of a tournament or of a chat message, so that it reads back the same.

Choices --roster--> entries --a layout and a plan--> text --the reader--> Choices --sameness--> what differs
                                      ^------------------- drafting says more of just that ------------'
"""
