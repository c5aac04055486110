"""One roll: where its faces come from, what is noted as it runs, and the record it leaves."""
