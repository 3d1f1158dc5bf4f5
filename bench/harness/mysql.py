"""A temporary MySQL server with the default durability settings."""

import getpass
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from .options import Options
from .server import find_free_port, run_server


@dataclass(frozen=True)
class MySql:
    port: int

    def get_properties(self) -> list[str]:
        url = f"jdbc:mysql://127.0.0.1:{self.port}/bench?sslMode=DISABLED&cachePrepStmts=true"
        return [f"spring.datasource.url={url}", "spring.datasource.username=root"]

    def get_arguments(self) -> list[str]:
        return [f"--{setting}" for setting in self.get_properties()]

    def execute_sql(self, statements: str, database: str = "bench") -> str:
        client = ["mysql", "--no-defaults", "-h127.0.0.1", f"-P{self.port}", "-uroot", "--skip-column-names", database]
        return subprocess.check_output(client, input=statements, text=True)


def initialize_mysqld(options: Options, port: int) -> list[str]:
    """Initializes an empty data directory, and returns the command that starts mysqld on it."""
    command = [
        "mysqld",
        "--no-defaults",
        f"--user={getpass.getuser()}",
        f"--datadir={options.temp_directory / 'mysql'}",
    ]
    subprocess.run([*command, "--initialize-insecure", "--innodb-flush-method=nosync"], check=True, capture_output=True)
    return [*command, "--bind-address=127.0.0.1", f"--port={port}", "--socket=socket", "--loose-mysqlx=OFF"]


@contextmanager
def run_mysql(options: Options) -> Iterator[MySql]:
    port = find_free_port()
    with run_server(initialize_mysqld(options, port), port, options.temp_directory):
        MySql(port).execute_sql("CREATE DATABASE bench", database="mysql")
        yield MySql(port)
