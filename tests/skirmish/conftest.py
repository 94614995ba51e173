import pytest


@pytest.fixture(params=["atow", "scrapyard"])
def pack(request):
    return request.param
