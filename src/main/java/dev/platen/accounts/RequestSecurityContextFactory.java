package dev.platen.accounts;

import dev.platen.site.Generation;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.function.Supplier;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.stereotype.Component;
import org.springframework.util.function.SingletonSupplier;

/** Creates the {@link RequestSecurityContext} of each request. A context loads its session on first use. */
@Component
public class RequestSecurityContextFactory {

    private final Supplier<SecurityServices> services;

    RequestSecurityContextFactory(ObjectProvider<SecurityServices> provider) {
        this.services = SingletonSupplier.<SecurityServices>of(provider::getObject)::obtain;
    }

    public RequestSecurityContext createContext(
            HttpServletRequest request, HttpServletResponse response, Generation generation) {
        return new RequestSecurityContext(request, response, AccountPolicy.of(generation), services);
    }
}
