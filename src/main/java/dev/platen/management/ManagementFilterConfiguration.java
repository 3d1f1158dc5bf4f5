package dev.platen.management;

import org.springframework.boot.actuate.autoconfigure.endpoint.web.WebEndpointProperties;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.core.Ordered;
import org.springframework.http.HttpStatus;
import org.springframework.web.filter.UrlHandlerFilter;

/** Imported into the management context. It is not annotated, so that the main context's component scan skips it. */
final class ManagementFilterConfiguration {

    @Bean
    FilterRegistrationBean<ManagementAuthorizationFilter> managementAuthorizationFilter(
            AdminProperties admin, WebEndpointProperties endpoints) {
        FilterRegistrationBean<ManagementAuthorizationFilter> registration =
                new FilterRegistrationBean<>(new ManagementAuthorizationFilter(admin.token(), endpoints.getBasePath()));
        registration.setOrder(Ordered.HIGHEST_PRECEDENCE + 1);
        return registration;
    }

    /** Precedes authorization, since a browser has no token until the console has loaded. */
    @Bean
    FilterRegistrationBean<UrlHandlerFilter> consoleTrailingSlashFilter(WebEndpointProperties endpoints) {
        FilterRegistrationBean<UrlHandlerFilter> registration =
                new FilterRegistrationBean<>(UrlHandlerFilter.trailingSlashHandler(endpoints.getBasePath() + "/console")
                        .redirect(HttpStatus.PERMANENT_REDIRECT)
                        .build());
        registration.setOrder(Ordered.HIGHEST_PRECEDENCE);
        return registration;
    }

    @Bean
    FilterRegistrationBean<DefaultContentTypeFilter> defaultContentTypeFilter() {
        return new FilterRegistrationBean<>(new DefaultContentTypeFilter());
    }
}
