from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from game.models.names import fold_name


def fill(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    apps.get_model("game", "Invitation").objects.update(users_known=False)
    # Without a provider they wait for the first `serve`, which may have other settings.
    if issuer := settings.KINGSITE_OIDC_ISSUER:
        accounts = apps.get_model("socialaccount", "SocialAccount").objects
        accounts.filter(provider="sso").update(provider=issuer)
    log = apps.get_model("admin", "LogEntry").objects
    for player in apps.get_model("game", "Player").objects.exclude(former_username=""):
        # Only the admins' log has the name as it was typed.
        entries = log.filter(content_type__model="player", object_id=str(player.pk))
        names = [entry.change_message.removeprefix("Renamed from ") for entry in entries]
        typed = (name for name in names if fold_name(name) == player.former_username)
        player.former_name = next(typed, player.former_username[:24])
        player.save(update_fields=["former_name"])


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0014_review_challenges"),
        ("admin", "0003_logentry_add_action_flag_choices"),
        ("socialaccount", "0006_alter_socialaccount_extra_data"),
    ]

    operations = [
        migrations.AddField(
            model_name="club",
            name="may_invite",
            field=models.BooleanField(
                default=False,
                help_text="On a private site, newcomers can sign up with this club’s link.",
            ),
        ),
        migrations.AddField(
            model_name="invitation",
            name="users_known",
            field=models.BooleanField(default=True, editable=False),
        ),
        migrations.AddField(
            model_name="player",
            name="former_name",
            field=models.CharField(blank=True, editable=False, max_length=24),
        ),
        migrations.AddField(
            model_name="player",
            name="invitation",
            field=models.CharField(blank=True, editable=False, max_length=12),
        ),
        migrations.AddField(
            model_name="player",
            name="later_usernames",
            field=models.TextField(blank=True, editable=False),
        ),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
