CREATE TABLE platen_tokens (
    token_hash CHAR(64) NOT NULL PRIMARY KEY,
    account_id BIGINT   NOT NULL,
    FOREIGN KEY (account_id) REFERENCES platen_accounts (id) ON DELETE CASCADE
);
