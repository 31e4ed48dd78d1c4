"""From what a student calls a topic to its id."""

from difflib import get_close_matches

from drills.bank.shipped import TOPICS, problem_files
from drills.bank.term_names import LONGEST_NAME, meanings, name_key, nearest_names
from drills.errors import DrillsError, listed


def topic_named(name: str) -> str:
    """By its id, number or title; by a problem or term of it; or by a near miss of one of those.

    'Slope and intercept', '4', 'gradient' and 'slope-intercpt' are all slope-intercept.
    """
    name = name.strip()[:LONGEST_NAME]
    key = name_key(name.lower().removeprefix("homework-"))
    topics = {name_key(each): id for id, (title, _) in TOPICS.items() for each in (id, title)}
    numbers = {str(number): id for number, id in enumerate(TOPICS, 1)}
    if topic := topics.get(key) or numbers.get(name):
        return topic
    if found := meanings(name):
        return found[0].topic
    if path := problem_files().get(name.lower()):
        return path.parent.name
    if near := get_close_matches(key, topics, n=1, cutoff=0.8):
        return topics[near[0]]
    starting = [id for other, id in topics.items() if len(key) > 2 and other.startswith(key)]
    holding = [term.topic for other in nearest_names(name) for term in meanings(other)[:1]]
    candidates = list(dict.fromkeys(starting or holding))
    if len(candidates) == 1 and len(key) > 2:
        return candidates[0]
    advice = f" Did you mean {listed(candidates, 'or')}?" if candidates else ""
    raise DrillsError(f"There is no topic '{name}'.{advice} `drills learn` lists them.")
