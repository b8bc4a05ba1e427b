"""Says why each rule has or has not fired."""

from collections.abc import Iterator
from typing import NamedTuple

from brodilka.content.level.references import THE_PLAYER
from brodilka.content.level.rules import Do, When
from brodilka.core.clock import TICK
from brodilka.sim.logic.rules import Rules

_PHRASES = {
    "carries": 'the player carries "{}"',
    "pressed": 'the plate "{}" is down',
    "pulled": 'the lever "{}" is pulled',
    "lit": 'the beacon "{}" is lit',
    "open": 'the door "{}" is open',
    "dead": 'all of "{}" are dead',
    "seen_by": '"{}" has seen the player',
    "flag": 'the flag "{}" is set',
    "all": "all of these",
    "any": "any of these",
    "not_": "not this",
}


class Clause(NamedTuple):
    depth: int
    holds: bool
    text: str


class RuleReport(NamedTuple):
    title: str
    firings: int
    status: str
    clauses: list[Clause]  # its condition, and under each the ones that it is made of
    deeds: str

    def __str__(self) -> str:
        lines = [f"{'  ' * (it.depth + 1)}{'yes' if it.holds else 'no'}: {it.text}" for it in self.clauses]
        return "\n".join([f"{self.title}: {self.status}", *lines, f"  then {self.deeds}"])


def describe(when: When) -> str:
    if when.in_:
        most = "" if when.at_most is None else f"at most {when.at_most}"
        amount = " and ".join(filter(None, [f"at least {when.fewest}" * bool(when.fewest), most])) or "any"
        if when.species == THE_PLAYER and amount == "at least 1":
            return f'the player is in "{when.in_}"'
        who = (
            (when.item and f'"{when.item}"')
            or when.species
            or ("creature" if when.part or when.named else "body")
        )
        who += (f' with "{when.part}"' if when.part else "") + (f' of "{when.named}"' if when.named else "")
        return f'{amount} × {who} in "{when.in_}"'
    if when.above is not None:
        return f"the {when.kind} of {when.threat or when.trust} is above {when.above:g}"
    if when.after is not None:
        return f"{when.after:g} s have passed" + (f' since "{when.since}" was set' if when.since else "")
    return _PHRASES[when.kind].format(getattr(when, when.kind))


def describe_deed(deed: Do) -> str:
    if deed.next:
        return "go to the next level"
    if deed.kind in ("hour", "fog"):
        return f"bring the {deed.kind} to {getattr(deed, deed.kind):g}"
    return f'{deed.kind} "{getattr(deed, deed.kind)}"' + (f' to "{deed.to}"' if deed.to else "")


def explain_rules(rules: Rules, indices: range) -> list[RuleReport]:
    values = rules.readings()
    held, state = rules.gauges.holds(values), rules.state

    def clauses(when: When, depth: int) -> Iterator[Clause]:
        now = "" if when.inner else _reading(when, float(values[rules.numbers[when]]))
        yield Clause(depth, bool(rules.test_of(when)(held)), describe(when) + now)
        for inner in when.inner:
            yield from clauses(inner, depth + 1)

    def report(index: int) -> RuleReport:
        rule, firings = rules.level.rules[index], state.firings[index]
        status = "has not fired"
        if firings:
            when = f"at {state.fired_at[index] * TICK:.1f} s"
            status = f"fired {firings} times, last {when}" if firings > 1 else f"fired {when}"
            status += "" if rule.repeat else ", and fires only once"
        if failure := state.failures.get(str(index)):
            status += f", but {failure}"
        deeds = ", ".join(map(describe_deed, rule.do))
        return RuleReport(rule.name or f"rules[{index}]", firings, status, [*clauses(rule.when, 0)], deeds)

    return list(map(report, indices))


def _reading(when: When, value: float) -> str:
    if when.after is not None:
        return f" (now {value * TICK:.1f} s)" if value >= 0 else " (it is not set)"
    if when.above is not None:
        return f" (now {value:.2f})"
    return f" (now {value:.0f})" if when.in_ and when.species != THE_PLAYER else ""
