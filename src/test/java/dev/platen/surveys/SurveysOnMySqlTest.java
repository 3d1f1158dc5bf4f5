package dev.platen.surveys;

import dev.platen.testing.TestDatabase;
import org.junit.jupiter.api.Tag;

@Tag("slow")
class SurveysOnMySqlTest extends SurveysContract {

    @Override
    TestDatabase getVendor() {
        return TestDatabase.MYSQL;
    }
}
