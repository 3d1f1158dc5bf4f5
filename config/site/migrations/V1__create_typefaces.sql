CREATE TABLE typefaces (
  name     VARCHAR(60) NOT NULL PRIMARY KEY,
  kind     VARCHAR(10) NOT NULL,
  released INT         NOT NULL
);
