<?xml version="1.0" encoding="UTF-8"?>
<?xml-model href="schema/site.xsd"?>
<site name="My site" languages="en" stylesheet="xsl/site.xsl">
</site>
