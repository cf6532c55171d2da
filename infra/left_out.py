"""In the bundle, this stands for each module of `bundle.UNUSED`. Its names can be imported, but not used."""

from typing import NoReturn


class LeftOut:
    def __new__(cls, *_: object, **__: object) -> NoReturn:
        raise NotImplementedError(f"{cls.__name__} is left out of the bundle. See UNUSED in infra/bundle.py.")


def __getattr__(name: str) -> type:
    if name.startswith("__"):
        raise AttributeError(name)
    return type(name, (LeftOut,), {})
