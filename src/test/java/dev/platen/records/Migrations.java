package dev.platen.records;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.platen.site.files.ApplicationSnapshot;
import dev.platen.site.files.SiteRootResolver;
import dev.platen.testing.TestSite;
import java.util.List;

/** Writes a test site's migrations, as the {@code generate} command does. */
public final class Migrations {

    private Migrations() {}

    @CanIgnoreReturnValue
    public static MigrationPlan generate(TestSite site) {
        MigrationPlan plan =
                MigrationPlan.of(ApplicationSnapshot.EMPTY.reload(new SiteRootResolver(site.getRoot(), List.of())));
        plan.migrations().forEach(site::write);
        return plan;
    }
}
