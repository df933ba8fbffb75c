"""A gated function's arguments, to JSON and back."""

import inspect
import typing
from collections.abc import Callable
from decimal import Decimal
from enum import Enum
from types import SimpleNamespace
from typing import Any

import msgspec

from ._errors import NotRun
from ._json import decode, encode, numbers, places, too_long
from ._wire import Json


class Signature:
    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self._signature = inspect.signature(function)
        self._rest = None
        for parameter in self._signature.parameters.values():
            if parameter.kind in (parameter.POSITIONAL_ONLY, parameter.VAR_POSITIONAL):
                raise TypeError(f"a gated function takes its arguments by name, and {parameter} cannot be named")
            if parameter.kind == parameter.VAR_KEYWORD:
                self._rest = parameter.name

    def to_args(self, /, *args: Any, **kwargs: Any) -> Json:
        """Names a call's arguments, and applies the defaults so that the reviewer sees them."""
        try:
            bound = self._signature.bind(*args, **kwargs)
        except TypeError as error:
            raise NotRun("invalid-field", f"{error}.") from None
        # A default of None means "not given", where a filed null would propose a clearing.
        defaults = {
            name: parameter.default
            for name, parameter in self._signature.parameters.items()
            if parameter.default is not parameter.empty and parameter.default is not None
        }
        named = defaults | bound.arguments
        rest = named.pop(self._rest, {}) if self._rest else {}
        return {**named, **rest}

    def from_values(self, values: Json, proposed: Json) -> Json:
        """Converts approved values to the parameters' types. It refuses rather than drop a field or round a number."""
        known = self._signature.parameters
        # Docket adds `deleted` to a delete, so the function need not take it.
        values = {name: value for name, value in values.items() if name != "deleted" or name in known}
        try:
            self._signature.bind(**values)
            converted = {name: self._convert(name, value, proposed.get(name)) for name, value in values.items()}
        except (TypeError, msgspec.ValidationError) as error:
            raise NotRun("args-mismatch", f"the approved values do not fit the function: {error}") from None
        # A dataclass or a model ignores a member that it does not know, such as one that the reviewer added.
        if dropped := dict(places(values)).keys() - dict(places(proposed)).keys() - dict(places(converted)).keys():
            raise NotRun("args-mismatch", f"the function would drop {', '.join(sorted(dropped))}.")
        approved = dict(numbers(values))
        held = numbers(converted)
        if rounded := [at for at, number in held if at in approved and Decimal(str(number)) != approved[at]]:
            raise too_long(rounded)
        return converted

    def _convert(self, name: str, value: Any, proposed: Any) -> Any:
        """Gives a value its annotated type. Where the annotation leaves that open, it keeps the proposed type."""
        if value is None and proposed is None:
            return None
        is_json = isinstance(proposed, int | str | list | dict | None) and not isinstance(proposed, Enum)
        kind = self._annotation(name) or (Any if is_json else type(proposed) | None)
        fractions = {type(number) for _, number in numbers(proposed)} - {int}
        return decode(encode(value), kind, float if fractions == {float} else Decimal)

    def _annotation(self, name: str) -> Any:
        """Returns None for a parameter that has no annotation, or one that JSON cannot be read into.

        Examples are `Decimal | str`, and a name that is imported only under TYPE_CHECKING.
        """
        try:
            alone = SimpleNamespace(__annotations__={name: self._function.__annotations__[name]})
            hint = typing.get_type_hints(alone, inspect.unwrap(self._function).__globals__)[name]
            msgspec.json.Decoder(hint)
        except (AttributeError, KeyError, NameError, TypeError):
            return None
        return None if hint is Any else hint
