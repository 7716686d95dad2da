"""The Django app: everything but the settings, the server and the files that browsers load."""
