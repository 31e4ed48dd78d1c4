"""The shipped stories: enough in every field, and none that could be taken for another."""

from collections import Counter

import pytest

from drills.bank import shipped

STORIES = list(shipped.stories().values())


@pytest.mark.parametrize("field", sorted({story.field for story in STORIES}))
def test_each_field_has_a_story_for_every_tag(field):
    tags = {tag for story in STORIES for tag in story.tags}
    assert {tag for story in STORIES if story.field == field for tag in story.tags} == tags


def test_no_two_stories_share_an_outcome():
    counts = Counter(story.y.name for story in STORIES)
    assert [name for name, count in counts.items() if count > 1] == []


def test_a_weak_link_is_never_offered_where_a_strong_one_is_drawn():
    weak = [story for story in STORIES if "weak" in story.tags]
    assert weak
    assert [story.text for story in weak if {"hand", "roomy", "strong"} & set(story.tags)] == []
