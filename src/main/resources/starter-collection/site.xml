<?xml version="1.0" encoding="UTF-8"?>
<?xml-model href="schema/site.xsd"?>
<!-- The feed and the sitemap use base-url. Set it to the public URL before you publish. -->
<site name="The Harbour Press papers" languages="en" stylesheet="xsl/site.xsl" base-url="http://localhost:8080">
  <route path="/texts/{*name}" page="pages/text.xml"/>
  <route path="/articles/{*name}" page="pages/article.xml"/>

  <!-- *:title matches a title in any namespace, so these expressions suit TEI, DocBook and Markdown. -->
  <source name="texts">
    <files glob="data/texts/**/*.{xml,md}">
      <column name="title" select="(//*:title, //h1)[1]"/>
      <column name="author" select="(//*:author)[1]"/>
      <column name="updated" select="max((//*:change/@when, /article/meta/date) ! string())"/>
    </files>
  </source>

  <source name="hits">
    <search glob="data/texts/**/*.{xml,md}" text="/*/(node() except (*:teiHeader, *:info, meta, *:title))" query="{q}">
      <column name="title" select="(//*:title, //h1)[1]" weight="3"/>
      <column name="author" select="(//*:author)[1]" weight="2"/>
    </search>
  </source>
</site>
