CREATE TABLE price (amount INT NOT NULL);
