"""The cores that are modelled."""

from typing import NamedTuple


class Core(NamedTuple):
    name: str
    aliases: tuple[str, ...]
    qemu: tuple[str, ...]  # the first that this QEMU has is used
    lacks: str  # features that QEMU's CPU may have and the core does not
    part: int  # in MIDR_EL1
    dispatch: int  # micro-ops a cycle
    decode: int  # instructions a cycle
    sve_pipes: int  # 128-bit pipes that one SVE instruction fills, of four
    store_slots: int  # load/store pipe slots of a 128-bit store
    divider: tuple[float, float]  # cycles to divide 128 bits of f32, and of f16

    @property
    def title(self) -> str:
        return f"Neoverse {self.name.upper()}"

    @property
    def llvm(self) -> str:
        return f"neoverse-{self.name}"


# From QEMU 8.2, "max" has MOPS, with which libc's memcpy would be three instructions. Those
# versions have the Neoverse cores too, and N2 has V2's instruction set.
_MAX = "max,pauth-impdef=on,sme=off"

N1 = Core(
    "n1",
    aliases=("graviton2", "altra"),
    qemu=("neoverse-n1",),
    lacks="",
    part=0xD0C,
    dispatch=8,  # LLVM's model has 3
    decode=4,
    sve_pipes=0,
    store_slots=2,
    divider=(7, 10),
)
V1 = Core(
    "v1",
    aliases=("graviton3",),
    qemu=("neoverse-v1,pauth-impdef=on", f"{_MAX},sve256=on"),
    lacks="sve2",
    part=0xD40,
    dispatch=15,
    decode=8,
    sve_pipes=2,
    store_slots=1,
    divider=(3.5, 5),
)
V2 = Core(
    "v2",
    aliases=("graviton4", "grace"),
    qemu=("neoverse-n2,pauth-impdef=on", f"{_MAX},sve128=on"),
    lacks="",
    part=0xD4F,
    dispatch=16,
    decode=8,
    sve_pipes=1,
    store_slots=1,
    divider=(4.5, 6.5),
)
CORES = {core.name: core for core in (N1, V1, V2)}
