"""An Elasticsearch node with security on, and with small limits on what it takes."""

import hashlib
import shutil
import ssl
import subprocess
from base64 import b64encode
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import urllib3

from scripts import local_server
from tests.support.servers import JAVA_OPTIONS

PASSWORD = "made-up: s3/crét"


@dataclass
class Secured:
    url: str
    authority: Path
    limits_one_document: bool

    def administer(self, method, path, body=None):
        tls = ssl.create_default_context(cafile=self.authority)
        tls.verify_flags &= ~ssl.VERIFY_X509_STRICT
        headers = urllib3.make_headers(basic_auth="admin:administrator")
        retries = urllib3.Retry(
            10, status_forcelist=[503], allowed_methods=None, backoff_factor=0.2
        )
        with urllib3.PoolManager(ssl_context=tls, retries=retries) as http:
            response = http.request(method, f"{self.url}/{path}", json=body, headers=headers)
        assert response.status == 200, response.data
        return response.json()

    def add_user(self, name, role):
        self.administer("PUT", f"_security/role/{name}", role)
        self.administer("PUT", f"_security/user/{name}", {"password": PASSWORD, "roles": [name]})


def certify(folder):
    """Like the authorities that Elasticsearch long generated, this one states no key usage."""
    (folder / "openssl.cnf").write_text("[req]\ndistinguished_name=name\n[name]\n")
    new = "openssl req -config openssl.cnf -x509 -newkey rsa:2048 -nodes"
    for options in (
        "-subj /CN=authority -keyout ca.key -out ca.pem -addext basicConstraints=critical,CA:true",
        "-subj /CN=node -keyout node.key -out node.pem -addext subjectAltName=IP:127.0.0.1"
        " -CA ca.pem -CAkey ca.key",
    ):
        subprocess.run(f"{new} {options}".split(), cwd=folder, check=True, capture_output=True)
    return folder / "ca.pem"


@contextmanager
def secured_server(distribution):
    settings = {
        "xpack.security.enabled": True,
        "xpack.security.http.ssl.enabled": True,
        "xpack.security.http.ssl.key": "node.key",
        "xpack.security.http.ssl.certificate": "node.pem",
        "http.max_content_length": "8mb",
        "indexing_pressure.memory.limit": "4mb",
    }
    limits_one_document = tuple(map(int, distribution.version.split("."))) >= (9, 1)
    if limits_one_document:
        settings["indexing_pressure.memory.max_operation_size"] = "2mb"
    with local_server.node(distribution, settings, JAVA_OPTIONS) as node:
        authority = certify(node.config)
        (node.config / "users").write_text(f"admin:{_hashed(b'administrator')}\n")
        (node.config / "users_roles").write_text("superuser:admin\n")
        _add_plugin(node)
        node.start()
        node.wait()
        yield Secured(node.url, authority, limits_one_document)


def _add_plugin(node):
    source = Path(__file__).with_name("EmailAnalysis.java")
    classes, plugin = node.folder / "classes", node.folder / "plugins" / source.stem
    compile = [node.server.java / "bin" / "javac", "-cp", node.server.home / "lib" / "*"]
    subprocess.run([*compile, "-proc:none", "-nowarn", "-d", classes, source], check=True)
    archive = Path(shutil.make_archive(plugin / source.stem, "zip", classes))
    archive.rename(archive.with_suffix(".jar"))
    (plugin / "plugin-descriptor.properties").write_text(
        f"name={source.stem}\nclassname=xlink.{source.stem}\ndescription=For tests\nversion=1\n"
        f"java.version=17\nelasticsearch.version={node.server.version}\n"
    )


def _hashed(password):
    salt = bytes(32)
    key = hashlib.pbkdf2_hmac("sha512", password, salt, 10_000, 32)
    return f"{{PBKDF2}}10000${b64encode(salt).decode()}${b64encode(key).decode()}"
