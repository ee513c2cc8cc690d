"""The web API. Only `urls` and the routes import django-ninja, at the first request for one."""
