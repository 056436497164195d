"""A small Discord on 127.0.0.1, for what a simulation in one process can't show.

It has real sockets, so retries, concurrent members and the death of the bot are real too.
"""
