import ssl
from urllib.error import URLError

import pytest
import truststore

from warchest.base.errors import BadInput
from warchest.catalog import fetching


def test_the_download_trusts_what_the_system_trusts_and_says_when_that_fails(monkeypatch):
    contexts = []

    def refuse(request, timeout, context):
        contexts.append(context)
        raise URLError(ssl.SSLCertVerificationError("certificate verify failed"))

    monkeypatch.setattr(fetching, "urlopen", refuse)
    with pytest.raises(BadInput, match="does not trust the site's certificate") as refusal:
        fetching.fetch_mekbay()
    assert "online" not in str(refusal.value)
    [context] = contexts
    assert isinstance(context, truststore.SSLContext)
    assert (context.verify_mode, context.check_hostname) == (ssl.CERT_REQUIRED, True)
