"""Secrets that the site must read again: destinations, signing secrets and chat keys.

They are stored encrypted, under a key that comes from the folder's `secret` file. Every process of
a club has that file, and no backup or export holds it. So a backup that is restored into the same
folder can read them, and anywhere else they must be added again.
"""

from django.conf import settings
from django.utils.crypto import salted_hmac
from nacl.encoding import Base64Encoder
from nacl.exceptions import CryptoError
from nacl.secret import SecretBox


def _box() -> SecretBox:
    key = salted_hmac("palmares.sealing", "", settings.SECRET_KEY, algorithm="sha256")
    return SecretBox(key.digest())


def seal(secret: str) -> str:
    """What to store in place of the secret."""
    return _box().encrypt(secret.encode(), encoder=Base64Encoder).decode("ascii")


def unseal(sealed: str) -> str | None:
    """None if it was sealed in another club's folder."""
    try:
        return _box().decrypt(sealed.encode("ascii"), encoder=Base64Encoder).decode()
    except CryptoError:
        return None
