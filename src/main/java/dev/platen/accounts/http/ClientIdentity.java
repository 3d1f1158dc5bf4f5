package dev.platen.accounts.http;

import jakarta.servlet.http.HttpServletRequest;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.catalina.AccessLog;
import org.jspecify.annotations.Nullable;
import org.springframework.security.web.util.matcher.IpAddressMatcher;

/**
 * The keys under which {@code LoginRateLimiter} counts a client's attempts.
 *
 * <p>Unless trusted proxies are configured, the peer may be a proxy that all clients share, so the unverified
 * {@code X-Forwarded-For} header or the CSRF cookie partitions its attempts. Forging either selects another partition
 * of the same peer. It never affects another peer's count, or the count for an account name.
 *
 * @param key identifies the client
 * @param proxyKey identifies a public peer that sent {@code X-Forwarded-For}, whose partitions share one higher
 *     limit
 */
public record ClientIdentity(String key, @Nullable String proxyKey) {

    private static final String OCTET = "(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";
    private static final Pattern IPV4 = Pattern.compile("(" + OCTET + "(?:\\." + OCTET + "){3})(?::\\d+)?");
    private static final Pattern IPV6 =
            Pattern.compile("\\[?([\\p{XDigit}.]*:[\\p{XDigit}:.]+)(?:%[^]]+)?(?:](?::\\d+)?)?");

    /** Shared address space and unique local addresses, for which {@link InetAddress} has no predicate. */
    private static final List<IpAddressMatcher> OTHER_PRIVATE_RANGES =
            Stream.of("100.64.0.0/10", "fc00::/7").map(IpAddressMatcher::new).toList();

    public static ClientIdentity from(HttpServletRequest request) {
        InetAddress peer = parseAddress(request.getRemoteAddr());
        String peerKey = peer == null ? request.getRemoteAddr() : formatNetwork(peer);
        // RemoteIpValve sets this attribute on every request. It has then resolved the client's address.
        if (request.getAttribute(AccessLog.REMOTE_ADDR_ATTRIBUTE) != null) {
            return new ClientIdentity(peerKey, null);
        }
        String forwardedFor = String.join(",", Collections.list(request.getHeaders("X-Forwarded-For")));
        boolean publicPeer = peer != null && isPublic(peer);
        if (publicPeer && forwardedFor.isEmpty()) {
            return new ClientIdentity(peerKey, null);
        }
        InetAddress forwarded = findLastPublicAddress(forwardedFor);
        String partition = forwarded != null
                ? formatNetwork(forwarded)
                : forwardedFor + " " + SecurityCookie.CSRF.readValue(request);
        return new ClientIdentity(peerKey + " " + partition, publicPeer ? peerKey : null);
    }

    /** Each proxy appends its own peer, so the entries before this one are the client's claims. */
    private static @Nullable InetAddress findLastPublicAddress(String forwardedFor) {
        String[] entries = forwardedFor.split(",", -1);
        for (int i = entries.length - 1; i >= 0; i--) {
            InetAddress address = parseAddress(entries[i].strip());
            if (address != null && isPublic(address)) {
                return address;
            }
        }
        return null;
    }

    /** Null unless {@code text} is an IP literal with an optional port. Never queries DNS. */
    private static @Nullable InetAddress parseAddress(String text) {
        Matcher ipv4 = IPV4.matcher(text);
        Matcher ipv6 = IPV6.matcher(text);
        try {
            if (ipv4.matches()) {
                return InetAddress.getByName(ipv4.group(1));
            }
            return ipv6.matches() ? InetAddress.getByName("[" + ipv6.group(1) + "]") : null;
        } catch (UnknownHostException malformed) {
            return null;
        }
    }

    private static boolean isPublic(InetAddress address) {
        return !address.isLoopbackAddress()
                && !address.isSiteLocalAddress()
                && !address.isLinkLocalAddress()
                && OTHER_PRIVATE_RANGES.stream().noneMatch(range -> range.matches(address.getHostAddress()));
    }

    /** An IPv4 address, or the /64 of an IPv6 address, since one subscriber holds all of it. */
    private static String formatNetwork(InetAddress address) {
        byte[] bytes = address.getAddress();
        return HexFormat.of().formatHex(bytes, 0, Math.min(8, bytes.length));
    }
}
