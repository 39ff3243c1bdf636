import re
from collections import Counter
from html import unescape


def pages(browser, each=None):
    """Follows every link from the front page, or only the newest few of each kind."""
    queue, seen, kinds = ["/"], {"/"}, Counter()
    while queue:
        response = browser.get(path := queue.pop())
        assert response.status_code == 200, path
        if response.mimetype != "text/html":
            continue
        yield path, response.text
        links = re.findall(r'<a [^>]*href="(/(?!language)[^"#]*)[^"]*"(?! download)', response.text)
        for link in map(unescape, links):
            kind = re.sub(r"\d+", "", link)
            if link not in seen and kinds[kind] != each:
                kinds[kind] += 1
                seen.add(link)
                queue.append(link)
