"""Mail waits in django-post-office's queue, so no request waits and a restart loses nothing."""
