-- A second run would leave a second row. The pause gives the other nodes time to try.
INSERT INTO price (amount) VALUES (1);
DO SLEEP(2);
