"""Locators match whole texts, since “Ana” is also a part of “Hana”."""

import re


def starting(words):
    """For a text that goes on after these whole words."""
    return re.compile(rf"^\s*{re.escape(words)}(?=[\s,:]|$)")


def holding(page, selector, text):
    """Those of the elements that have a part with exactly this text."""
    return page.locator(selector, has=page.get_by_text(text, exact=True))
