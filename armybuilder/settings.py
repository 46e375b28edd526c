"""Django's settings. docs/hosting.md describes each environment variable."""

from datetime import timedelta
from urllib.parse import urlsplit

import django_stubs_ext
from csp.constants import NONCE, NONE, SELF
from django.conf.locale import LANG_INFO
from django.utils.translation import to_language

from armybuilder import environment as env
from armybuilder.paths import FIXTURES_DIR, PACKAGE, TEMPLATES_DIR

# Lets classes such as ModelAdmin take the type arguments that their stubs ask for.
django_stubs_ext.monkeypatch()

HOME = env.home("ARMYBUILDER_HOME")
SECRET_KEY = env.secret_key("ARMYBUILDER_SECRET_KEY", HOME)
DEBUG = env.flag("ARMYBUILDER_DEBUG")
DATABASES = {"default": env.database("DATABASE_URL", HOME)}
PREPARES_ITSELF = not env.text("DATABASE_URL")

SITE_URL = env.site_url("ARMYBUILDER_URL")
# Neither server speaks TLS, so an https address means that there is a proxy.
_least_proxies = int(SITE_URL.startswith("https:"))
PROXIES = env.number("ARMYBUILDER_PROXIES", _least_proxies, least=_least_proxies)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.hosts("ARMYBUILDER_HOSTS")]
NAMES_ITS_HOSTS = bool(SITE_URL or env.hosts("ARMYBUILDER_HOSTS"))
if SITE_URL:
    ALLOWED_HOSTS.append(urlsplit(SITE_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
if PROXIES:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
if SITE_URL.startswith("https:"):
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

PRINT_WORKERS = env.number("ARMYBUILDER_PRINT_WORKERS", 2)
PRINT_SECONDS = env.number("ARMYBUILDER_PRINT_SECONDS", 120)
PRINT_CACHE_BYTES = env.number("ARMYBUILDER_PRINT_CACHE_MB", 200, least=0) * 2**20
PRINT_CACHE_DIR = HOME / "print-cache"
PRINT_NICENESS = 15  # a tap in the builder comes before a print
GAME_DATA_BYTES = env.number("ARMYBUILDER_GAME_DATA_MB", 130) * 2**20
CACHES = {
    "default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"},
    "packed-files": {
        "BACKEND": "django.core.cache.backends.filebased.FileBasedCache",
        "LOCATION": HOME / "game-cache",
        "TIMEOUT": None,
        "OPTIONS": {"MAX_ENTRIES": 5000},
    },
}
RATE_FACTOR = env.number("ARMYBUILDER_RATE_FACTOR", 1)
HAS_WORKSHOP = not env.flag("ARMYBUILDER_NO_WORKSHOP")
GITHUB_URL = env.base_url("ARMYBUILDER_GITHUB_URL", "https://github.com")

_email = env.email("ARMYBUILDER_EMAIL_URL")
vars().update(_email)
SENDS_EMAIL = bool(_email)
EMAIL_TIMEOUT = 15
DEFAULT_FROM_EMAIL = env.sender("ARMYBUILDER_EMAIL_FROM", f"armybuilder@{urlsplit(SITE_URL).hostname or 'localhost'}")

INSTALLED_APPS = [
    "armybuilder",
    "armybuilder.accounts",
    "armybuilder.battles",
    "armybuilder.campaigns",
    "armybuilder.club",
    "armybuilder.events",
    "armybuilder.hosting",
    "armybuilder.printing",
    "armybuilder.rosters",
    "armybuilder.workshop",
    "catalog",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "crispy_forms",
    "crispy_bootstrap5",
]
MIDDLEWARE = [
    "armybuilder.hosting.middleware.answer_health_checks",
    "django.middleware.security.SecurityMiddleware",
    "armybuilder.hosting.middleware.CompressText",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    # Before all that can refuse a request in words, or those would be in the language of the thread's last request.
    "armybuilder.hosting.languages.ChooseLanguage",
    "csp.middleware.CSPMiddleware",
    "armybuilder.api.middleware.allow_any_origin",
    "armybuilder.hosting.middleware.refuse_unusable_requests",
    "armybuilder.hosting.history.keep_pages_for_back",
    "armybuilder.hosting.idempotency.act_once",
    "armybuilder.play.signing_out.clear_the_device",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "armybuilder.accounts.guests.keep_guest_cookie",
    "armybuilder.hosting.middleware.ExplainRefusals",
    "armybuilder.workshop.metering.Metering",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "armybuilder.urls"
WSGI_APPLICATION = "armybuilder.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [TEMPLATES_DIR],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "armybuilder.hosting.languages.own_names",
            ],
            "builtins": ["catalog.template_tags", "django.templatetags.static"],
        },
    }
]
CRISPY_ALLOWED_TEMPLATE_PACKS = CRISPY_TEMPLATE_PACK = "bootstrap5"
FIXTURE_DIRS = [FIXTURES_DIR]
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TIME_ZONE = "UTC"

USE_I18N = True
LANGUAGE_CODE = "en"
# Only those that the whole site speaks. With any other, Django's own words and number formats would show among ours.
LOCALE_PATHS = [PACKAGE / "locale"]
_translated = sorted(to_language(path.parts[-3]) for path in LOCALE_PATHS[0].glob("*/LC_MESSAGES/django.mo"))
LANGUAGES = [(code, LANG_INFO[code]["name_local"]) for code in ("en", *_translated)]
LANGUAGE_COOKIE_NAME, LANGUAGE_COOKIE_AGE = "language", 400 * 24 * 3600
LANGUAGE_COOKIE_HTTPONLY, LANGUAGE_COOKIE_SAMESITE = True, "Lax"

# Static files are served from where they are installed, so there is no collectstatic step to forget.
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0 if DEBUG else 30 * 24 * 3600
STORAGES = {"staticfiles": {"BACKEND": "armybuilder.hosting.static.VersionedStorage"}}

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "accounts:login"
LOGIN_REDIRECT_URL = "rosters:mine"
LOGOUT_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = 90 * 24 * 3600
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
MESSAGE_TAGS = {21: "read-remarks"}  # see rosters/review/remarks.py
CSRF_FAILURE_VIEW = "armybuilder.hosting.errors.stale_form"

# A name and an address are locked together, so that one player's typing never locks out a whole club.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 8
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_CLIENT_IP_CALLABLE = "armybuilder.hosting.rates.client_address"
AXES_USERNAME_CALLABLE = "armybuilder.accounts.forms.attempted_name"
AXES_LOCKOUT_CALLABLE = "armybuilder.hosting.errors.locked_out"

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [NONE],
        "script-src": [SELF, NONCE],  # an import map must stand in its page
        "style-src": [SELF, NONCE],
        "img-src": [SELF, "blob:"],
        "font-src": [SELF],
        "connect-src": [SELF],
        "manifest-src": [SELF],
        "worker-src": [SELF],
        "form-action": [SELF],
        "base-uri": [NONE],
        "frame-ancestors": [NONE],
    }
}
# A pasted list may be as large as an uploaded one, and a form's encoding can triple it.
DATA_UPLOAD_MAX_MEMORY_SIZE = 31 * 2**20
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"()": "armybuilder.hosting.logs.SecretlessFormatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "armybuilder": {"level": env.choice("ARMYBUILDER_LOG_LEVEL", "INFO", "DEBUG", "WARNING", "ERROR")},
        # Its lines quote the name typed, which is sometimes a password.
        "axes": {"level": "CRITICAL"},
        "django.security.DisallowedHost": {"level": "CRITICAL"},  # logged by us, with the setting that mends it
        "waitress.queue": {"level": "ERROR"},
    },
}
