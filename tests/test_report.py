"""The report, in a real browser."""

import re
from contextlib import contextmanager
from pathlib import Path

import pytest
from helpers import column, mine, rows
from servers import chromium

import minedb

HOSTILE = [
    "</script><script>alert(1)</script>",
    "<img src=x onerror=alert(1)>",
    "<b>{{ 7*7 }}</b>",
    "&lt;",
]


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@contextmanager
def opened(browser, result):
    """The report's page. Fails on any request, dialog or error."""
    result.report("report.html")
    page, trouble = browser.new_page(), []
    page.on(
        "request",
        lambda request: request.url.startswith(("file:", "data:")) or trouble.append(request.url),
    )
    page.on("console", lambda message: message.type == "error" and trouble.append(message.text))
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
    page.goto(Path("report.html").absolute().as_uri())
    yield page
    page.close()
    assert trouble == []


def test_filtering_sorting_and_choosing_a_rule(browser, con):
    result = minedb.run(con, demo=True, clusters=3, max_size=3)
    with opened(browser, result) as page:
        listed = page.locator("#rules tbody tr")
        assert listed.count() == len(rows(result.best_rules))
        page.fill("#search", "BAROLO")
        page.fill("#confidence", "60")
        page.click("[data-sort=lift]")
        expected = result.best_rules.filter(
            "(antecedent || consequent)::varchar like '%barolo%' and confidence >= 0.6"
        )
        lifts = [f"{lift:.1f}" for lift in column(expected.order("lift desc"), "lift")]
        assert listed.locator("td:nth-child(6)").all_inner_texts() == lifts
        listed.nth(1).click()
        left, right = (listed.nth(1).locator("td").nth(n).inner_text().split(", ") for n in (0, 1))
        (rule,) = column(
            result.rules.filter(f"antecedent = {left} and consequent = {right}"), "rule_id"
        )
        delays, bars = (
            column(result.rule_delays(rule), "delay"),
            page.evaluate("document.getElementById('delays').data[0].y"),
        )
        assert (sum(bars), sum(bars[:8])) == (len(delays), sum(delay < 0 for delay in delays))
        assert page.locator(".js-plotly-plot").count() == 5
        assert page.locator("#segments article").count() == 3
        assert "/showit.htm" in page.inner_text("#automatic")
    data = Path("report.html").read_text().partition("</script>")[0]
    assert not re.search(r"10\.0\.\d+\.\d+|Mozilla", data)


def test_users_text_stays_text(browser, con):
    baskets = [[(item, n * 70) for n, item in enumerate(HOSTILE)]] * 3 + [[("other", 0)]]
    result = mine(con, baskets, clusters=2)
    assert "<script>" not in result._repr_html_()
    with opened(browser, result) as page:
        assert set(page.locator("#graph .textpoint text").all_text_contents()) == set(HOSTILE)
        assert all(
            item in page.inner_text("#rules") and item in page.inner_text("#segments")
            for item in HOSTILE
        )


@pytest.mark.parametrize(
    ("baskets", "expected"), [(["A", "B"], "No rules"), (["AB", "C"], "What goes together")]
)
def test_without_rules_or_times(browser, con, baskets, expected):
    with opened(browser, mine(con, baskets)) as page:
        assert expected in page.inner_text("main")


def test_only_an_html_file_is_overwritten(con):
    with pytest.raises(minedb.InputError, match=r"\.html"):
        mine(con, ["AB"]).report("access.log")
