<?xml version="1.0" encoding="UTF-8"?>
<?xml-model href="../schema/page.xsd"?>
<page document="data/texts/{*name}.md" stylesheet="xsl/article.xsl xsl/site.xsl"
      title-select="/article/(meta/title, body/h1)" title="untitled">
  <param name="name"/>
</page>
