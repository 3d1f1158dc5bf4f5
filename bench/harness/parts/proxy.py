"""Measures three pages of a backend through `platen proxy` and through nginx, transformed and passed through."""

import subprocess

from ..load import Load, compare_loads
from ..markup import is_same_page
from ..options import Options
from ..report import Section, Target, format_table, format_with_spread
from ..servers import run_nginx, run_platen
from ..sites import PAGES, create_site

PLATEN, NGINX = "**Platen**, transformed", "nginx XSLT, transformed"
PLATEN_RAW, NGINX_RAW = "**Platen**, passed through", "nginx, passed through"
NAVIGATION = (("Accept", "text/html"), ("Sec-Fetch-Mode", "navigate"))
MIN_RATIO_TO_NGINX = 2


def run_benchmark(options: Options) -> Section:
    site = create_site(options)
    data = site / "data"
    with (
        run_nginx(options, data, "proxy-backend.conf") as backend,
        run_nginx(options, data, "proxy-nginx.conf", backend_port=backend.port) as nginx,
        run_platen(options, site, f"--platen.proxy.url={backend.get_url('')}") as platen,
    ):
        loads = {}
        for page in PAGES:
            document = data / f"{page}.xml"
            expected = subprocess.check_output(["xsltproc", str(document)])
            for name, server in [(PLATEN, platen), (NGINX, nginx)]:
                if not is_same_page(server.fetch(f"/{page}.xml", headers=NAVIGATION), expected):
                    raise RuntimeError(f"{name}: {page} differs from xsltproc's")
                loads[name, page] = Load(server, f"/{page}.xml?q=NEW", headers=NAVIGATION)
            for name, server, path in [(PLATEN_RAW, platen, f"/{page}.xml"), (NGINX_RAW, nginx, f"/raw/{page}.xml")]:
                if server.fetch(path) != document.read_bytes():
                    raise RuntimeError(f"{name}: {page} differs from the backend's")
                loads[name, page] = Load(server, f"{path}?q=NEW")
        results = compare_loads(options, loads)
    rows = [
        [name, *(format_with_spread(results[name, page].rates) for page in PAGES)]
        for name in [PLATEN, NGINX, PLATEN_RAW, NGINX_RAW]
    ]
    targets = [
        Target(f"`{page}`, proxied", NGINX, results[PLATEN, page].rate / results[NGINX, page].rate, MIN_RATIO_TO_NGINX)
        for page in PAGES
        if results[NGINX, page].rate
    ]
    return Section("Reverse proxy", format_table(["Requests per second", *PAGES], rows), targets)
