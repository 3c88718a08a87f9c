"""The sizes of a network, which every way of running it needs."""

from dataclasses import dataclass, field

from drsalign.parsing.pretrained import Pretrained


@dataclass(frozen=True)
class Settings:
    encoder: str
    revision: str | None = None
    layers: int = 12
    """How many of the encoder's layers are used."""
    rank: int = 40
    width: int = 256
    graph_layers: int = 3
    dropout: float = 0.15
    heads: dict[str, int] = field(default_factory=dict)
    """The width of each of the network's heads, by its name."""

    @property
    def pretrained(self) -> Pretrained:
        return Pretrained(self.encoder, self.revision)
