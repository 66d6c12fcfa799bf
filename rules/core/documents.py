"""What is stored as JSON. An older version is brought up to date as it is read."""

from collections.abc import Callable
from typing import Any, ClassVar

from pydantic import BaseModel, GetCoreSchemaHandler, ValidationInfo, field_validator
from pydantic_core import CoreSchema, core_schema

Json = dict[str, Any]
NEWER = "was made by a newer Sweepdice than this one. Ask whoever hosts me to update."


def _make_empty_defaults_afresh(model: Any) -> None:
    """Pydantic would deep-copy each `[]` and `{}`, which takes longer than reading one."""
    while "fields" not in model:
        model = model["schema"]
    for field in (each["schema"] for each in model["fields"].values()):
        if field.get("default") in ([], {}):
            field["default_factory"] = type(field.pop("default"))


class Document(BaseModel):
    # The first rewrites version 1 as version 2, in place, and so on. Only ever add to the end.
    upgrades: ClassVar[tuple[Callable[[Json], None], ...]] = ()
    # Whether it is stored without the fields that are at their defaults, which is quicker to read.
    is_sparse: ClassVar[bool] = False

    version: int = 1

    @field_validator("version", mode="before")
    @classmethod
    def _known(cls, version: object) -> int:
        if type(version) is not int or version < 1:
            raise ValueError("must be a whole number from 1")
        if version > len(cls.upgrades) + 1:
            raise ValueError(NEWER)
        return version

    @classmethod
    def __get_pydantic_core_schema__(cls, kind: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        """An upgrade needs the JSON as a dict, which doubles the time that a fight takes to load.

        So JSON of the latest version is read directly.
        """
        schema = handler(kind)
        if schema["type"] == "json-or-python":
            return schema
        _make_empty_defaults_afresh(handler.resolve_ref_schema(schema))
        if not cls.upgrades:
            return schema
        plain = dict(schema)
        ref = plain.pop("ref", None)
        upgraded = core_schema.with_info_before_validator_function(cls._upgrade, plain)
        latest = core_schema.tagged_union_schema({len(cls.upgrades) + 1: plain}, "version")
        either = core_schema.union_schema([latest, upgraded], mode="left_to_right")
        return core_schema.json_or_python_schema(either, upgraded, ref=ref, serialization=plain)

    @classmethod
    def _upgrade(cls, data: Any, info: ValidationInfo) -> Any:
        if not isinstance(data, dict):
            return data
        latest = len(cls.upgrades) + 1
        # Some documents were first stored with no version. One made in code is up to date.
        version = cls._known(data.get("version", 1 if info.mode == "json" else latest))
        for upgrade in cls.upgrades[version - 1 :]:
            upgrade(data)
        return data | {"version": latest}


class ChangingDocument(Document):
    """One that play writes to. Pydantic checks no assignment, but takes long to note each."""

    __setattr__ = object.__setattr__
