"""What the API's long lists share."""

from typing import Generic, TypeVar

from pydantic import BaseModel, Field

Item = TypeVar("Item")


class Paging(BaseModel):
    limit: int = Field(100, ge=1, le=1000)
    offset: int = Field(0, ge=0, lt=2**31)

    @property
    def span(self) -> slice:
        return slice(self.offset, self.offset + self.limit)


class Page(BaseModel, Generic[Item]):
    items: list[Item]
    count: int = Field(description="On all pages together")
