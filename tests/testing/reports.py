"""Running the code at the end of a failure's report, as a user who pasted it would."""

import pytest


def code_in(error):
    return str(error).partition("To repeat it:\n")[2]


def pasted(error, name, machine, **names):
    """The report's test, beside a machine of that name and nothing else."""
    names[name] = machine
    exec(code_in(error), names)
    return names["test_regression"]


def last_table(error, machine):
    """The table at which the report's test fails."""
    tables = []

    class Watched(machine):
        def teardown(self):
            tables.append(self.table)

    with pytest.raises(Exception, match=str(error.__cause__).partition("\n")[0][:10] or None):
        pasted(error, machine.__name__, Watched)()
    return tables[0]
