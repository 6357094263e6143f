"""compare_objects.py [--loaded] A B: fails if two ELF code objects differ.

By default every section must be the same, and so must the addresses, segments and symbols; only
.comment, where ld.lld signs its name, and the order of local symbols may differ. With --loaded
only what reaches the GPU's memory or the runtime is compared, and symbols may come in any order.
"""
import struct
import sys
from pathlib import Path

SHT_SYMTAB, SHT_RELA, SHT_NOBITS, SHT_DYNSYM = 2, 4, 8, 11
SHF_ALLOC, PERMISSIONS = 2, 7
SYMBOL_LOOKUP = {".dynsym", ".dynstr", ".hash", ".gnu.hash"}
UNORDERED = {".comment", ".symtab", ".strtab", ".shstrtab"}


def string_at(table, offset):
    return table[offset:table.index(b"\0", offset)].decode("latin-1")


def facts(path, loaded):
    """Maps a description of each fact about the file to its value."""
    data = Path(path).read_bytes()
    phoff, shoff, flags, _, _, phnum, _, shnum, names = struct.unpack_from("<QQI6H", data, 32)
    result = {"header": (data[:20], flags)}
    result["segments"] = [struct.unpack_from("<II6Q", data, phoff + 56 * i) for i in range(phnum)]

    headers = [struct.unpack_from("<II4QII2Q", data, shoff + 64 * i) for i in range(shnum)]
    contents = [b"" if h[1] == SHT_NOBITS else data[h[4]:h[4] + h[5]] for h in headers]
    titles = [string_at(contents[names], h[0]) for h in headers]

    def symbols(table):
        for name, info, other, home, *extent in struct.iter_unpack("<IBBHQQ", contents[table]):
            where = titles[home] if home < shnum else home
            yield string_at(contents[headers[table][6]], name), (info, other, where, *extent)

    for index, (title, header, content) in enumerate(zip(titles, headers, contents)):
        _, kind, flags, address, _, size, link, _, alignment, _ = header
        if kind == (SHT_DYNSYM if loaded else SHT_SYMTAB):
            result.update((f"symbol {name}", value) for name, value in symbols(index))
        if title in UNORDERED or (loaded and not flags & SHF_ALLOC):
            continue
        if loaded:
            flags &= PERMISSIONS
        result[f"header of {title}"] = (kind, flags, address, size, alignment, titles[link])
        if loaded and kind == SHT_RELA:
            table = [name for name, _ in symbols(link)]
            content = sorted((offset, how, table[symbol], addend) for offset, how, symbol, addend
                             in struct.iter_unpack("<QIIq", content))
        if not (loaded and title in SYMBOL_LOOKUP):
            result[f"contents of {title}"] = content
    return result


def differences(first, second, loaded=False):
    a, b = facts(first, loaded), facts(second, loaded)
    for key in {**a, **b}:
        x, y = a.get(key), b.get(key)
        if x == y:
            continue
        if isinstance(x, bytes) and isinstance(y, bytes):
            at = next((i for i, pair in enumerate(zip(x, y)) if pair[0] != pair[1]), len(y)) & ~3
            key, x, y = f"{key} at {at:#x}", x[at:at + 16].hex(" ", -4), y[at:at + 16].hex(" ", -4)
        yield f"{key}: {x} != {y}"


if __name__ == "__main__":
    sys.exit("\n".join(differences(*sys.argv[-2:], "--loaded" in sys.argv)) or None)
