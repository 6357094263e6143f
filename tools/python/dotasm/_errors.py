"""What the package raises and warns of."""
from collections.abc import Sequence

from ._records import Finding


class Error(Exception):
    """A fault, with the message that the command would print."""

    __module__ = "dotasm"

    def __init__(self, message: str, findings: Sequence[Finding] = (), trace: str = "") -> None:
        super().__init__(message)
        self.findings = list(findings)
        """The message as records."""
        self.trace = trace
        """What a run had traced before its fault."""


class UsageError(Error, ValueError):
    """The fault is in what was asked for, not in the input."""

    __module__ = "dotasm"


class KernelWarning(UserWarning):
    """What a call that succeeded had to say, such as the checker's findings."""

    __module__ = "dotasm"
