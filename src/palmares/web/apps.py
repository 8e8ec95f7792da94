from django.apps import AppConfig


class ClubConfig(AppConfig):
    name = "palmares.web"
    label = "club"
    default_auto_field = "django.db.models.BigAutoField"
