"""The commands' JSON, as dictionaries whose keys are also typed attributes."""
from typing import TYPE_CHECKING, Any, ClassVar, Literal


class Record(dict[str, Any]):
    """One JSON object. `record.line` is `record["line"]`."""

    # The keys that hold lists of further records, and the keys that the JSON may leave out.
    _lists: ClassVar[dict[str, type["Record"]]] = {}
    _optional: ClassVar[tuple[str, ...]] = ()

    def __init__(self, *args: Any, **keys: Any) -> None:
        super().__init__(*args, **keys)
        for key, kind in self._lists.items():
            if key in self:
                self[key] = [kind(item) for item in self[key]]

    # Hidden from type checkers, so that they catch a misspelt attribute.
    if not TYPE_CHECKING:
        def __getattr__(self, name: str) -> Any:
            if name in self or name in self._optional:
                return self.get(name)
            raise AttributeError(f"{type(self).__name__} has no key {name!r}")

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]


class _Placed(Record):
    """Without a source, line, column and length are None."""

    file: str | None
    line: int | None
    column: int | None
    length: int | None


class Note(_Placed):
    message: str


class Finding(_Placed):
    """One of the findings of `dotasm check --json`."""

    _lists = {"notes": Note}
    _optional = ("bundle",)

    severity: Literal["error", "warning", "remark"]
    message: str
    target: str | None
    bundle: int | None
    kernel: str | None
    offset: int | None
    notes: list[Note]

    @property
    def warning_class(self) -> str | None:
        """The key "class": "wait" for -Wwait."""
        name: str | None = self["class"]
        return name


class Loop(_Placed):
    """A loop of a kernel's report. It counts instructions in the code, not executions."""

    offset: int
    depth: int
    instructions: int
    dual: int
    mix: dict[str, int]


class Kernel(Record):
    """One of the kernels of `dotasm check --report --json`."""

    _lists = {"loops": Loop}
    _optional = ("bundle",)

    name: str
    file: str
    target: str
    bundle: int | None
    wave_size: int
    vgprs: int
    allocated_vgprs: int
    sgprs: int
    lds_bytes: int
    scratch_bytes: int
    workgroup_size: int
    waves_per_simd: int
    limited_by: str
    instructions: int
    dual: int
    mix: dict[str, int]
    loops: list[Loop]


class Statistics(Record):
    """What `dotasm run --stats` writes."""

    _lists = {"instructions": Record}

    kernel: str
    target: str
    wave_size: int
    workgroups: int
    waves: int
    wave_instructions: int
    dual_instructions: int
    classes: dict[str, int]
    bytes: dict[str, int]
    lds_bank_conflicts: int
    instructions: list[Record]


class _Timed(Record):
    file: str
    line: int | None
    stall_cycles: int
    stalls: dict[str, int]
    lost_cycles: float
    cycles: float


class Instruction(_Timed):
    """An executed instruction of a profile."""

    _optional = ("calls", "inserted", "waits_for", "latency", "cache_lines", "lds_passes",
                 "lds_conflicts")

    offset: int
    text: str
    executed: int
    calls: list[dict[str, Any]] | None
    inserted: str | None
    waits_for: int | None
    latency: float | None
    cache_lines: float | None
    lds_passes: float | None
    lds_conflicts: float | None


class Line(_Timed):
    """A line of source in a profile."""

    name: str
    source: str
    call: bool
    causes: str


class TimedLoop(Record):
    offset: int
    file: str
    line: int | None
    depth: int
    trips: float
    cycles_per_trip: float
    least_cycles_per_trip: float
    least_by: str
    wave_cycles_per_trip: float
    cycles: float


class Profile(Record):
    """What `dotasm profile --json` prints; str() gives its text. All times are modelled."""

    _lists = {"instructions": Instruction, "lines": Line, "loops": TimedLoop}
    _optional = ("baseline",)

    kernel: str
    target: str
    gpu: str
    clock_mhz: float
    cycles: int
    microseconds: float
    bound: str
    least_cycles: int
    least_by: str
    busy: dict[str, float]
    lost_cycles: dict[str, float]
    workgroups: int
    active_wgps: int
    waves_per_simd: int
    simulated_workgroups: int
    simulated_share: float
    baseline: dict[str, Any] | None
    loops: list[TimedLoop]
    lines: list[Line]
    instructions: list[Instruction]

    # These are no keys. The last two are empty unless they were asked for.
    text = ""
    html = ""
    timeline = ""

    def __str__(self) -> str:
        return self.text
