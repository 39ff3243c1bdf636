from league.network import likeliest_first


def test_the_rooms_network_comes_before_virtual_ones_and_loopback_never():
    adapters = [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("eth0", "169.254.3.4"),
        ("wlan0", "10.0.0.7"),
    ]
    assert likeliest_first(adapters) == ["10.0.0.7", "169.254.3.4", "172.17.0.1"]


def test_a_macs_wifi_comes_before_its_bridge():
    adapters = [("bridge100", "192.168.64.1"), ("en0", "10.0.0.7")]
    assert likeliest_first(adapters)[0] == "10.0.0.7"
