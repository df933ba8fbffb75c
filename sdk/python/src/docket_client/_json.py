"""JSON in which every number keeps its digits."""

import hashlib
from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import Any

import msgspec

from ._errors import NotRun


def _to_plain(value: Any) -> Any:
    if isinstance(value, str):
        return str.__str__(value)  # msgspec takes no subclass of str, and LangChain's texts are one.
    if not hasattr(value, "model_dump"):
        raise TypeError(f"{type(value).__name__} cannot be sent as JSON")
    return value.model_dump(by_alias=True)


def _load_model(kind: type, value: Any) -> Any:
    return kind.model_validate(value) if hasattr(kind, "model_validate") else value


encode = msgspec.json.Encoder(decimal_format="number", enc_hook=_to_plain).encode


def decode(data: bytes | str, kind: Any = Any, fraction: Callable[[str], Any] = Decimal) -> Any:
    """Reads JSON as `kind`. A fraction with no declared type becomes a `fraction`."""
    return msgspec.json.Decoder(kind, float_hook=fraction, dec_hook=_load_model).decode(data)


def digest(*parts: Any) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


def child(pointer: str, name: object) -> str:
    return pointer + "/" + str(name).replace("~", "~0").replace("/", "~1")


def map_leaves(value: Any, replace: Callable[[Any], Any]) -> Any:
    """Copies a value, with each leaf replaced."""
    if isinstance(value, dict):
        return {name: map_leaves(member, replace) for name, member in value.items()}
    if isinstance(value, list):
        return [map_leaves(item, replace) for item in value]
    return replace(value)


def places(value: Any, pointer: str = "") -> Iterator[tuple[str, Any]]:
    """Yields a value and all that it holds at any depth, each with its JSON Pointer."""
    value = msgspec.to_builtins(value, builtin_types=[Decimal], enc_hook=_to_plain) if not pointer else value
    yield pointer, value
    if isinstance(value, dict | list | tuple):
        for name, member in value.items() if isinstance(value, dict) else enumerate(value):
            yield from places(member, child(pointer, name))


def numbers(value: Any) -> Iterator[tuple[str, int | float | Decimal]]:
    """Yields each number in a value, with its JSON Pointer."""
    for pointer, held in places(value):
        if isinstance(held, int | float | Decimal) and not isinstance(held, bool):
            yield pointer, held


def fits_float(number: int | Decimal) -> bool:
    return Decimal(repr(float(Decimal(number)))) == number


def refuse_inexact(args: Any) -> None:
    """Refuses numbers that JSON cannot hold, and floats so large that they may be a rounded integer."""
    faults = []
    for pointer, number in numbers(args):
        if not Decimal(number).is_finite():
            faults.append(f"{pointer} is not a finite number.")
        elif isinstance(number, float) and abs(number) >= 2**53:
            faults.append(f"{pointer} is so large that it may have been rounded. Send it as an integer or a string.")
    if faults:
        raise NotRun("inexact-number", " ".join(faults))


def too_long(pointers: list[str]) -> NotRun:
    return NotRun("inexact-number", f"the tool would round {', '.join(pointers)}. It needs fewer digits, or a string.")
