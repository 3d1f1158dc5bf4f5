<page document="data/catalog.xml" stylesheet="xsl/restock.xsl xsl/restock.xsl data/catalog.xsl"><param name="q"/></page>
