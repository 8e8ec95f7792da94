import pytest

from palmares import testing
from palmares.rules.loading import preset_names


@pytest.mark.parametrize("preset", preset_names())
def test_every_preset_conforms(preset):
    testing.check(preset)
