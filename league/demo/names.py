"""Made-up players."""

import random

_FIRST = """
    Ana Ben Chloé Dev Émile Fatou Gus Hana Idris Jade Kofi Léa Malik Nora Oscar Priya Quentin Rosa
    Sami Théo Uma Viktor Wen Ximena Yann Zoë Amara Bruno Camille Dara Elif Farid Greta Hugo Inès
    Jonas Keiko Luc Maëlle Nico
"""
_LAST = """
    Abara Blanc Costa Díaz Eriksen Faure Garnier Haddad Ito Joshi Kowalski Lefèvre Moreau Nguyen
    O’Brien Petit Quinn Rossi Silva Tanaka Urban Vidal Walsh Xu Yilmaz Zeller Arnaud Byrne Caron
    Diallo Evans Fontaine Gill Holm Ivanov Jansen Keita Lund Marchal Novak Okafor Perrin Rahman
    Sauvage Toure Ueda Varga Weber Young Zhou Aubert Brandt Cissé Dumas Engel Fabre Gomes Hamel
    Imbert Jolly Klein Lemaire Mercier Nair Olsen Picard Roux Singh Tessier Vasseur Wolff Yates
    Adler Boyer Clarke Dufour Ekström Ferrand
"""


def made_up_names(count: int, chance: random.Random) -> list[str]:
    everyone = [f"{first} {last}" for first in _FIRST.split() for last in _LAST.split()]
    return chance.sample(everyone, count)
