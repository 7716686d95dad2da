"""The addresses of the pages and the API."""

from django.conf import settings as django_settings
from django.urls import include, path, re_path
from django.views.i18n import set_language

from game.accounts import downloads as export
from game.accounts import views as notices
from game.accounts import views as settings
from game.accounts.signing_up import to_site
from game.analysis.views import practise
from game.api import api, nowhere
from game.challenges import views as challenges
from game.clubs import views as clubs
from game.clubs import views as invitations
from game.daily import views as daily
from game.leaderboards import views as leaderboards
from game.moderation import views as reports
from game.play import giving_up
from game.play import views as games
from game.puzzles import views as learning
from game.races import views as races
from game.site import install, language, players, stamps
from game.site import views as home
from game.site import views as site
from game.tournaments import views as tournaments
from game.watching import views as watching

_LANGUAGES = "|".join(dict(django_settings.LANGUAGES))

urlpatterns = [
    path("", home.home, name="home"),
    path("play/", home.ways, name="ways"),
    path("games/", games.start, name="start"),
    path("games/<str:game_id>/", games.game, name="game"),
    path("games/<str:game_id>/practice/", practise, name="practise"),
    path("games/<str:game_id>/give-up/", giving_up.question, name="give_up"),
    path("deals/<path:seed>/", leaderboards.deal, name="deal"),
    path("leaderboard/", leaderboards.leaderboard, name="leaderboard"),
    path("rules/", home.rules, name="rules"),
    path("strategy/", learning.strategy, name="strategy"),
    path("puzzles/", learning.puzzles, name="puzzles"),
    path("puzzles/<str:puzzle_id>/", learning.puzzles, name="puzzle"),
    path("players/", players.search, name="players"),
    path("players/<str:name>/", players.profile, name="player"),
    path("players/<str:name>/wins/<int:time_ms>/", players.win, name="win"),
    path("players/<str:name>/follow/", settings.follow, name="follow"),
    path("watch/", watching.watch, name="watch"),
    path("tv/", watching.tv, name="tv"),
    path("daily/", daily.daily, name="daily"),
    path("settings/", settings.settings, name="settings"),
    path("settings/listing/", settings.listing, name="settings_listing"),
    path("settings/tokens/", settings.make_token, name="make_token"),
    path("settings/tokens/<int:token_id>/revoke/", settings.revoke_token, name="revoke_token"),
    re_path(r"^settings/games\.(?P<extension>json|csv)$", export.export, name="export"),
    path("accounts/delete/", settings.delete, name="delete_account"),
    path("races/", races.races, name="races"),
    path("races/new/", races.make, name="make_race"),
    path("races/<str:race_id>/", races.race, name="race"),
    re_path(
        r"^races/(?P<race_id>[^/]+)/(?P<action>join|start|leave|rematch)/$",
        races.act,
        name="race_action",
    ),
    path("clubs/", clubs.index, name="clubs"),
    path("clubs/<str:club_id>/", clubs.club, name="club"),
    path("clubs/<str:club_id>/members/", clubs.members, name="club_members"),
    path("clubs/<str:club_id>/race/", clubs.open_race, name="club_race"),
    path("clubs/<str:club_id>/join/<str:invite>/", invitations.to_club, name="invitation"),
    path("tournaments/", tournaments.index, name="tournaments"),
    path("tournaments/<str:tournament_id>/", tournaments.tournament, name="tournament"),
    path("tournaments/<str:tournament_id>/play/", tournaments.play, name="tournament_play"),
    path("tournaments/<str:tournament_id>/results.csv", tournaments.results, name="tournament_csv"),
    path("tournaments/<str:tournament_id>/<int:number>/<str:name>/", tournaments.deal),
    path("challenges/<str:game_id>/", challenges.challenge, name="challenge"),
    path("challenges/<str:game_id>/accept/", challenges.accept, name="accept_challenge"),
    path("compare/<str:game_id>/<str:other_id>/", challenges.compare, name="compare"),
    path("notices/", notices.notices, name="notices"),
    path("language/", set_language, name="set_language"),
    path("language/<slug:language>.<slug:digest>.js", language.catalog, name="catalog"),
    path("manifest.webmanifest", install.manifest, name="manifest"),
    path("service-worker.js", install.service_worker, name="service_worker"),
    path("stamp/", stamps.stamp, name="stamp"),
    path("offline/", install.offline, name="offline"),
    path("accounts/", include("game.accounts.urls")),
    path("invitations/<str:invite>/", to_site, name="admins_invitation"),
    path("report/", reports.report, name="report"),
    re_path(r"^(?P<kind>imprint|privacy|terms)/$", site.legal, name="legal"),
    path("robots.txt", site.robots, name="robots"),
    path("sitemap.xml", site.sitemap, name="sitemap"),
    re_path(
        rf"^(?P<language>{_LANGUAGES})/(?P<page>rules|strategy)/$",
        site.in_language,
        name="in_language",
    ),
    path("api/v1/", api.urls),
    re_path("^api/", nowhere),
]
