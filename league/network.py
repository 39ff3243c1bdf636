"""This computer's addresses, as phones on the same network would reach them."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Interface, IPv4Network, ip_address
from typing import NamedTuple, Protocol
from urllib.parse import urlsplit

import ifaddr

# Linux and macOS name an adapter by its driver (`utun3`), and Windows by its product.
_TUNNEL = re.compile(
    r"^(u?tun|tap|ppp|ipsec|wg|zt|gpd|cscotun|proton|ham\d)|vpn|tunnel|wintun|wireguard|nordlynx"
    r"|mullvad|tailscale|zerotier|hamachi|anyconnect|pangp|fortinet|juniper|cloudflare"
)
_INSIDE_THIS_COMPUTER = re.compile(r"^(docker|br-\w{12}|veth\w{7}$|virbr|vmnet)|vbox|virtualbox")
# One of these may also be this computer's own hotspot, or a bridge to the real network.
_VIRTUAL = re.compile(r"^(bridge|vethernet)|virtual|vmware|bluetooth")
_HARDWARE = re.compile(r"^(wl|en|eth)|wi-?fi|wireless|wlan|802\.11|ethernet")

_UNREACHABLE = (
    IPv4Network("127.0.0.0/8"),
    IPv4Network("169.254.0.0/16"),  # what an adapter gives itself when no network answers
    IPv4Network("192.0.0.0/29"),  # likewise, on a network that has only IPv6
)


class Adapter(NamedTuple):
    names: tuple[str, ...]
    address: IPv4Interface

    def is_named(self, pattern: re.Pattern[str]) -> bool:
        return any(pattern.search(name.lower()) for name in self.names)


def own_addresses() -> set[str]:
    return {str(adapter.address.ip) for adapter in _adapters()}


def is_reached_from_afar(address: str | None) -> bool:
    """
    >>> list(map(is_reached_from_afar, ["http://10.0.0.2:8000", "http://pc.local", "https://a.org"]))
    [False, False, True]
    """
    host = urlsplit(address or "").hostname or ""
    try:
        return ip_address(host).is_global
    except ValueError:
        return "." in host and not host.endswith((".local", ".lan", ".home", ".internal"))


def lan_addresses() -> list[str]:
    """Likeliest first. It asks the system, so it needs no internet."""
    return for_phones(_adapters())


def for_phones(adapters: Iterable[Adapter]) -> list[str]:
    """With none, pages say that there is no network, which is better than a code that fails."""
    return [str(each.address.ip) for each in sorted(filter(_may_be_reached, adapters), key=_doubt)]


def _adapters() -> list[Adapter]:
    return [
        # Windows gives 255 for a length that it does not know.
        Adapter((each.nice_name, ip.nice_name), IPv4Interface((ip.ip, min(ip.network_prefix, 32))))
        for each in ifaddr.get_adapters()
        for ip in each.ips
        if isinstance(ip.ip, str)
    ]


def _may_be_reached(adapter: Adapter) -> bool:
    if adapter.is_named(_TUNNEL) or adapter.is_named(_INSIDE_THIS_COMPUTER):
        return False
    return not any(adapter.address.ip in network for network in _UNREACHABLE)


def _doubt(adapter: Adapter) -> tuple[bool, ...]:
    """A VPN that is not known by name still tends to have a network with no room for phones."""
    return (
        adapter.address.network.num_addresses <= 4,
        adapter.is_named(_VIRTUAL),
        not adapter.is_named(_HARDWARE),
        not adapter.address.is_private,
        not str(adapter.address).startswith("192.168."),
    )


class PhoneSwitch(Protocol):
    """A server that can let other devices in, or stop doing so, while it runs."""

    @property
    def first_phone_at(self) -> float | None: ...

    @property
    def is_open(self) -> bool: ...

    def set_open(self, *, wanted: bool) -> None: ...
