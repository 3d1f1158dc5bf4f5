package dev.platen.site;

import dev.platen.site.files.LiveContentFiles;
import dev.platen.xml.saxon.XmlEngine;
import dev.platen.xml.saxon.XsltProperties;
import dev.platen.xml.saxon.optimizer.OptimizerProperties;
import java.time.Clock;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import net.sf.saxon.lib.ExtensionFunctionDefinition;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.boot.actuate.info.InfoContributor;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Scope;
import org.springframework.core.env.Environment;

@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties({OptimizerProperties.class, XsltProperties.class, DefaultStylesheetProperties.class})
class SiteConfiguration {

    @Bean
    SiteDirectory siteDirectory(Environment environment) {
        return SiteDirectory.of(environment);
    }

    /**
     * A prototype, because the site moves to a new engine to free names. Other beans use the engine of a generation's
     * {@code xmlCache}.
     */
    @Scope(BeanDefinition.SCOPE_PROTOTYPE)
    @Bean
    XmlEngine xmlEngine(
            List<ExtensionFunctionDefinition> functions,
            OptimizerProperties optimizer,
            XsltProperties xslt,
            Environment environment) {
        XmlEngine engine = new XmlEngine(functions, optimizer.enabled(), xslt.useDeclaredVersion());
        if (environment.getProperty("platen.dev", Boolean.class, false)) {
            engine.enableAssertions();
        }
        return engine;
    }

    @Bean
    LiveContentFiles liveContentFiles(SiteDirectory directory, Environment environment) {
        String contextPath = environment.getProperty("server.servlet.context-path", "");
        return new LiveContentFiles(directory.root(), directory.isStatic(), contextPath.replaceFirst("/$", ""));
    }

    @Bean
    Clock clock() {
        return Clock.system(ZoneId.systemDefault());
    }

    @Bean
    InfoContributor siteInfo(ArmedGenerationHolder site) {
        return info -> {
            Generation generation = site.getGeneration();
            info.withDetail(
                    "site",
                    Map.of(
                            "name", generation.settings().name(),
                            "languages", generation.settings().languages().getTags(),
                            "generation", generation.number()));
        };
    }
}
