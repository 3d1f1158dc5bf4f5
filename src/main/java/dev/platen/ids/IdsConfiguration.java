package dev.platen.ids;

import dev.platen.database.ConditionalOnDatabase;
import dev.platen.database.Database;
import dev.platen.database.DatabaseAccessMode;
import dev.platen.refresh.RefreshListener;
import dev.platen.refresh.RefreshOrder;
import dev.platen.site.GenerationCandidate;
import dev.platen.site.RefreshCause;
import io.micrometer.core.instrument.MeterRegistry;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Wires GlobalIds. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnDatabase
class IdsConfiguration {

    @Bean
    GlobalIds globalIds(Database database, IdProperties properties, MeterRegistry registry) {
        return new GlobalIds(database, properties, registry);
    }

    /** Comes after the site's migrations, which may add classes. A command reserves nothing until it needs an ID. */
    @Bean
    RefreshListener idPrefetchListener(ObjectProvider<GlobalIds> ids, DatabaseAccessMode accessMode) {
        return new RefreshListener() {
            @Override
            public RefreshOrder getOrder() {
                return RefreshOrder.IDS;
            }

            @Override
            public void prepare(GenerationCandidate candidate) {
                if (candidate.getCause() == RefreshCause.START && accessMode == DatabaseAccessMode.SERVE) {
                    ids.getObject().prefetchBlocks();
                }
            }
        };
    }

    @Bean
    GlobalIdsEndpoint globalIdsEndpoint(GlobalIds ids) {
        return new GlobalIdsEndpoint(ids);
    }
}
