<?xml version="1.0" encoding="UTF-8"?>
<?xml-model href="../schema/strings.xsd"?>
<strings>
  <string key="texts">Texts</string>
  <string key="texts.count">{0, plural, one {# text} other {# texts}}</string>
  <string key="untitled">Untitled</string>
  <string key="about">About</string>
  <string key="feed">Feed</string>
  <string key="search">Search</string>
  <string key="search.help">Type some words, a "phrase in quotes", or a prefix*.</string>
  <string key="search.total">{0, plural, =0 {No text matches} one {# text matches} other {# texts match}}</string>
  <string key="search.indexing">The index is still being built, so some texts may be missing.</string>
  <string key="search.previous">Previous</string>
  <string key="search.next">Next</string>
  <string key="not-found">Page not found</string>
  <string key="footer">Made from XML and Markdown files with Platen.</string>
</strings>
