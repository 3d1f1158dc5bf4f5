package dev.platen.web.dev;

import dev.platen.refresh.RefreshService;
import dev.platen.site.ArmedGenerationHolder;
import dev.platen.site.SiteDirectory;
import dev.platen.site.files.LiveContentFiles;
import dev.platen.sources.SourceService;
import java.io.IOException;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The only entry point of this package: none of its classes is loaded unless {@code platen.dev} is true. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnWebApplication
@ConditionalOnBooleanProperty("platen.dev")
class DevConfiguration {

    @Bean
    SiteDirectoryWatcher siteDirectoryWatcher(
            SiteDirectory directory,
            LiveContentFiles content,
            RefreshService refreshService,
            ObjectProvider<SourceService> sources) {
        return new SiteDirectoryWatcher(directory, content, refreshService, sources);
    }

    @Bean
    LiveReloadFilter liveReloadFilter(
            SiteDirectoryWatcher watcher,
            RefreshService refreshService,
            ArmedGenerationHolder site,
            SiteDirectory directory)
            throws IOException {
        return new LiveReloadFilter(watcher, new ProblemOverlay(refreshService, site, directory));
    }
}
