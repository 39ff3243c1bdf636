"""The kinds of message, and why one was not sent."""

from league.wording.language import N_, _

_KINDS = {
    "table": N_("My table and seat"),
    "confirm": N_("A result to confirm"),
    "invitation": N_("Sign-up opens"),
    "reminder": N_("A reminder, the day before"),
    "moved_up": N_("A place opens for me"),
    "moved": N_("A night is moved or called off"),
    "called_off": N_("A night is moved or called off"),
    "result": N_("My result and rating"),
    "season": N_("The season’s table"),
    "written": N_("Messages from the organiser"),
    "hold": N_("Whatever a night waits on"),
    "names": N_("Names that wait for a tick"),
    "backup": N_("A failed backup"),
    "test": N_("A test"),
}
_IN_THE_CHAT = {
    "invitation": N_("The invitation"),
    "reminder": N_("A reminder with the places left, the day before"),
    "result": N_("The podium, with its picture"),
}
_TROUBLES = {
    "unreachable": N_("The service could not be reached. Is this server on the internet?"),
    "no_answer": N_("The service did not answer in time. The message may have arrived."),
    "busy": N_("The service is busy, or out of order."),
    "gone": N_("The service no longer knows that address. Set it up again."),
    "refused": N_("The service refused it. Set it up again, and check that it may post there."),
    "redirected": N_("The service answered with another address, which is never followed."),
    "other_key": N_("It was set up on another server, before the club moved. Set it up again."),
    "fault": N_("Something went wrong here. The server’s log has the cause."),
}


def describe_kind(kind: str, *, in_the_chat: bool = False) -> str:
    return _((_KINDS | _IN_THE_CHAT if in_the_chat else _KINDS)[kind])


def describe_trouble(trouble: str, status: int | None) -> str:
    return _(_TROUBLES[trouble]) + f" (HTTP {status})" * bool(status)
