"""Mail is stored in django-post-office's queue, and sent from there by whichever worker is first.

So no request waits for the mail server, and a restart loses nothing.
"""
