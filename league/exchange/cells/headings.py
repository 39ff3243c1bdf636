"""What column headings mean, in English and French."""

import re
from functools import lru_cache

from league.games import GAMES
from league.names.spelling import words_of

# Each field's English headings, then its French ones, without case, accents or spaces.
_HEADINGS = {
    "name": (
        "name fullname firstlastname firstnamelastname player participant attendee member "
        "nickname who",
        "nom nomcomplet nomprenom prenomnom joueur joueuse joueurse pseudo membre adherent "
        "commenttappellestu commentvousappelezvous",
    ),
    "first_name": ("firstname givenname forename", "prenom"),
    "last_name": ("lastname surname familyname", "nomfamille"),
    "players": ("players names participants attendees members", "joueurs joueuses noms membres"),
    "status": (
        "status orderstatus ticketstatus paymentstatus ordertype",
        "statut statutcommande etat etatcommande statutbillet statutpaiement typecommande",
    ),
    "date": (
        "date day played playedon gamedate eventdate datetime when timestamp",
        "jour datepartie datesoiree horodateur",
    ),
    "time": ("time start starttime starts", "heure debut"),
    "event": ("event eventname night tournament session", "soiree tournoi evenement seance"),
    "round": ("round rnd", "ronde tour"),
    "stage": ("stage phase", ""),
    "table": ("table tableid gameid match play", ""),
    "game": ("game gamename", "jeu partie"),
    "rated": ("rated", "classe classee"),
    "in_season": ("inseason", ""),
    "place": (
        "place rank ranking position pos placing placement finish finished",
        "rang classement arrivee",
    ),
    "score": ("score scores points pts finalscore", "scorefinal"),
    "winner": ("winner winners won win", "gagnant gagnante gagnants vainqueur victoire gagne"),
    "others": ("others otherplayers losers rest", "autres autresjoueurs perdants"),
    "last": ("last lastplace loser", "dernier derniere perdant"),
    "result": ("result outcome", "resultat issue"),
    "bid": ("bid bids", "mise mises pari annonce"),
    "deal": ("deal hand", "manche donne"),
    **{field: words for game in GAMES.values() for field, words in game.headings.items()},
}
_FIELDS = {word: field for field, both in _HEADINGS.items() for word in " ".join(both).split()}
_FRENCH = {word for _english, french in _HEADINGS.values() for word in french.split()}

# Forms ask questions, and ticket offices say whose name it is.
_FILLERS = "what is your the of and please enter s no n nr number"
_FILLERS += " quel est ton votre vos le la l de du d et e numero"
_WHOSE = "participant participante attendee player joueur member adherent guest"
_LONGEST_HEADING = 100
_TOTALS = re.compile(
    r"(grand )?(totals?|totaux)\b|(number of|nombre de|nb) "
    r"|(sum|somme|average|moyenne|presents|attendance)$"
)


def field_of(heading: str) -> str | None:
    return _FIELDS.get(_known_word(heading[:_LONGEST_HEADING]))


def is_french(heading: str) -> bool:
    return _known_word(heading[:_LONGEST_HEADING]) in _FRENCH


def is_total(cell: str) -> bool:
    return cell[:1].isalpha() and bool(_TOTALS.match(" ".join(words_of(cell[:30]))))


def is_bare_name(heading: str) -> bool:
    """“Name” may be half of one, where “Player” or “Nickname” is not."""
    return _known_word(heading[:_LONGEST_HEADING]) in ("name", "nom")


@lru_cache(maxsize=4096)
def _known_word(heading: str) -> str:
    words = words_of(re.sub(r"\(.*?\)|\[.*?\]", " ", heading))
    plain = [word for word in words if word not in _FILLERS.split()]
    bare = [word for word in plain if word not in _WHOSE.split()]
    return next((key for key in map("".join, (words, plain, bare)) if key in _FIELDS), "")
