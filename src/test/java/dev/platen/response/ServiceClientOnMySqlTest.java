package dev.platen.response;

import dev.platen.testing.TestDatabase;

class ServiceClientOnMySqlTest extends ServiceClientContract {

    @Override
    TestDatabase getVendor() {
        return TestDatabase.MYSQL;
    }
}
